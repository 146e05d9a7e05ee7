-- Gives each of KEYS when the game waits at WAIT, after STORY_DISK if there is one. Then it writes
-- ram.bin, times.txt and a screenshot, and puts the disk's image back. So it does at second STOP_AT.
-- The keys go into the latch, since the keyboard's own ROM is not to be had.

local machine = manager.machine
local cpu = machine.devices[":maincpu"]
local memory, pc = cpu.spaces["program"], cpu.state["PC"]
local typed, latch, times, frames_left, wants_disk = 0, 0, {}, nil, false

local function drive()
  for tag, image in pairs(machine.images) do
    if tag:find(":sl6:.*:0:") then return image end
  end
end

local function write(name, text)
  local file = io.open(name, "wb")
  file:write(text)
  file:close()
end

local function finish()
  machine.video:snapshot()
  local main = memory:read_range(0, 0xbfff, 8) .. ("\0"):rep(0x1000) .. memory:read_range(0xd000, 0xffff, 8)
  memory:write_u8(0xc055, 0)
  write("ram.bin", main .. memory:read_range(0, 0x3fff, 8))
  write("times.txt", table.concat(times, "\n"))
  drive():unload()
  os.exit(0) -- machine:exit() often ends in a crash
end

local function waited()
  if STORY_DISK then
    wants_disk = true
  elseif not frames_left then
    typed = typed + 1
    times[typed] = machine.time:as_double()
    if KEYS[typed] then latch = KEYS[typed] | 0x80 else frames_left = 3 end
  end
end

-- A tap lasts only while something refers to it.
TAPS = {
  memory:install_read_tap(0xc000, 0xc000, "key", function()
    if latch < 0x80 and pc.value == WAIT then waited() end
    return latch
  end),
  memory:install_write_tap(0xc010, 0xc010, "strobe", function() latch = latch & 0x7f end),
}

emu.register_frame_done(function()
  if wants_disk then
    drive():load(STORY_DISK)
    STORY_DISK, wants_disk, latch = nil, false, 0x8d
  end
  frames_left = frames_left and frames_left - 1
  if frames_left == 0 or machine.time:as_double() > STOP_AT then finish() end
end)
