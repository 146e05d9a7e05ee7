// Starts a disk in jsbeeb with Shift held, and presses keys as the game asks for them.
// `node play.mjs FOLDER` takes jsbeeb from that folder, and the rest from job.json.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { argv } from "node:process";

const root = join(argv[2], "node_modules/jsbeeb");
const part = (path) => import(join(root, path));
const { TestMachine } = await part("tests/test-machine.js");
const { Video } = await part("src/video.js");
const { discFor } = await part("src/fdc.js");
const { toSsdOrDsd } = await part("src/disc.js");
const { findModel } = await part("src/models.js");
const { BBC, setNodeBasePath, stringToBBCKeys } = await part("src/utils.js");

const SECOND = 2e6;
const job = JSON.parse(readFileSync("job.json", "utf8"));
const model = findModel(job.model);
model.swram.forEach((_, bank) => (model.swram[bank] = Boolean((job.banks >> bank) & 1)));

const dots = new Uint32Array(1024 * 625);
let frame = null;
let wantsFrame = false;
const video = new Video(model.isMaster, dots, () => wantsFrame && (frame = dots.slice()));
setNodeBasePath(root);
const machine = new TestMachine(job.model, { video });
await machine.initialise();
const cpu = machine.processor;
const disc = discFor(cpu.fdc, job.image, new Uint8Array(readFileSync(job.image)));
cpu.fdc.loadDisc(0, disc);

const clock = () => cpu.cycleSeconds * SECOND + cpu.currentCycles;

let awaited = -1;
cpu.debugInstruction.add((address) => address === awaited);

// Says whether it got there. Other code may have that address while shadow RAM or a ROM is in.
function runTo(address, cycles) {
  const end = clock() + cycles;
  awaited = address;
  while (clock() < end) {
    cpu.targetCycles = cpu.currentCycles;
    if (!cpu.execute(SECOND / 100)) return true;
  }
  return false;
}

function reach(address) {
  if (!runTo(address, 120 * SECOND)) throw new Error(`stuck at ${cpu.pc.toString(16)}`);
}

function matrixKeys(key) {
  const named = {
    "\b": BBC.DELETE,
    "←": BBC.LEFT,
    "→": BBC.RIGHT,
    "↑": BBC.UP,
    "\x1b": BBC.ESCAPE,
    "①": BBC.F1,
  };
  if (key in named) return [named[key]];
  const keys = stringToBBCKeys(key.toUpperCase());
  return key === key.toLowerCase() ? [...new Set(keys)] : [BBC.SHIFT, ...keys];
}

cpu.sysvia.keyDownRaw(BBC.SHIFT);
runTo(-1, SECOND);
cpu.sysvia.keyUpRaw(BBC.SHIFT);
reach(job.entry);
const times = [clock()];
reach(job.poll);
times.push(clock());
for (const key of job.keys.map((code) => String.fromCodePoint(code))) {
  // The OS must see that the last key is up.
  runTo(-1, SECOND / 30);
  matrixKeys(key).forEach((place) => cpu.sysvia.keyDownRaw(place));
  // A key that stayed down while the drive worked would repeat.
  const isTaken = runTo(job.taken, SECOND / 20);
  matrixKeys(key).forEach((place) => cpu.sysvia.keyUpRaw(place));
  if (!isTaken) reach(job.taken);
  const start = clock();
  reach(job.poll);
  times.push(clock() - start);
}
wantsFrame = true;
runTo(-1, Math.max(job.linger, SECOND / 10));
reach(job.poll);

writeFileSync("times", times.join("\n"));
writeFileSync("ram", cpu.ramRomOs.subarray(0, 0x10000));
writeFileSync("state", new Uint8Array([cpu.readmem(job.windowTop), video.regs[12]]));
writeFileSync("frame", frame);
writeFileSync(job.image, toSsdOrDsd(disc));
