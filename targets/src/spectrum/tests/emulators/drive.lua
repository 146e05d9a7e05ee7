-- Starts the +3's loader, holds each of KEYS (eight half rows of bits) when the game waits at
-- IDLE, and then writes a screenshot, and screen.bin from the address SCREEN.

local machine = manager.machine
local cpu = machine.devices[":maincpu"]
local frame, typed, pause = 0, 0, 0

local function hold(rows)
  for row = 1, 8 do
    for _, field in pairs(machine.ioport.ports[":LINE" .. (row - 1)].fields) do
      field:set_value(rows[row] and rows[row] & field.mask or 0)
    end
  end
end

local function finish()
  machine.video:snapshot()
  if SCREEN == 0xc000 then cpu.spaces["io"]:write_u8(0x7ffd, SHADOW_PAGING) end
  local file = io.open("screen.bin", "wb")
  file:write(cpu.spaces["program"]:read_range(SCREEN, SCREEN + 6911, 8))
  file:close()
  os.exit(0) -- machine:exit() often ends in a crash
end

emu.register_frame_done(function()
  frame = frame + 1
  local pc = cpu.state["PC"].value
  if frame == 200 then
    machine.natkeyboard:post("\n")
  elseif pause > 0 then
    pause = pause - 1
    if pause == 3 then hold({}) end
  elseif frame > 200 and (pc == IDLE or pc == IDLE + 1) then
    typed = typed + 1
    if KEYS[typed] then hold(KEYS[typed]) else finish() end
    pause = 5
  end
end)
