-- Types COMMAND, and then takes the next of STEPS each time the game waits for a key: ten rows of
-- keys to hold, or the name of an action. It prints how long the game took over each key, and in the
-- end writes screen.bin. IDLE, PORT_C and KEY_TAIL are the interpreter's labels.

local machine = manager.machine
local cpu = machine.devices[":maincpu"]
local memory = cpu.spaces["program"]
local cassette = machine.cassettes[":cassette"]
local frame, step, ticks, busy_since, is_held = 0, 0, 0, nil, false

local function hold(rows)
  is_held = rows[1] ~= nil
  for row = 1, 10 do
    for _, field in pairs(machine.ioport.ports[":kbrow." .. (row - 1)].fields) do
      field:set_value(rows[row] and rows[row] & field.mask or 0)
    end
  end
end

local actions = {}

function actions.screenshot()
  machine.video:snapshot()
end

-- All that is above the text, for which the interrupts fix the place.
local function band()
  return machine.screens[":screen"]:pixels():sub(1, 133 * 768 * 4)
end

function actions.watch()
  local first = band()
  emu.register_frame_done(function() print(band() == first and "steady" or "shaken") end)
end

function actions.record()
  machine.images[":cassette"]:create("save.wav")
  cassette:record()
end

function actions.rewind()
  cassette:stop()
  cassette:seek(0, "set")
  cassette:play()
end

function actions.finish()
  local file = io.open("screen.bin", "wb")
  file:write(memory:read_range(0x4000, 0x7fff, 8))
  file:close()
  io.stdout:flush()
  os.exit(0) -- machine:exit() often ends in a crash
end

-- The taps last only while something refers to them.
TAPS = {
  memory:install_write_tap(PORT_C, PORT_C, "idle", function()
    if cpu.state["PC"].value ~= IDLE + 5 then return end
    if busy_since then print("busy", machine.time:as_double() - busy_since) end
    ticks, busy_since = ticks + 1, nil
  end),
  memory:install_write_tap(KEY_TAIL, KEY_TAIL, "key", function()
    if not is_held then return end
    hold({})
    ticks, busy_since = 0, machine.time:as_double()
  end),
}

emu.register_frame_done(function()
  frame = frame + 1
  if frame == 100 then
    machine.natkeyboard:post(COMMAND)
  elseif frame > 100 and step == 0 and ticks == 0 and machine.natkeyboard.is_posting then
    busy_since = machine.time:as_double()
    if cassette.exists then cassette:play() end
  elseif ticks >= 3 and not is_held then
    step = step + 1
    if type(STEPS[step]) == "table" then hold(STEPS[step]) else actions[STEPS[step] or "finish"]() end
  end
end)
