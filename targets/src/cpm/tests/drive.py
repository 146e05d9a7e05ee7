"""Plays the file `keys` into GAME.COM under cpm80, and prints what pyte's terminal then shows.

With `adm3a`, cpm80's own model of that terminal lies between the two. The key ¤ turns the failing
of the disk's writes on or off.
"""

import sys
from collections import deque
from pathlib import Path

import cpm80
import pyte


class Drive(cpm80.DiskDrive):
    fails = False

    def write_sector(self, data):
        if self.fails:
            raise cpm80.Error("the disk is write-protected")
        super().write_sector(data)


class Console(pyte.Screen):
    def __init__(self, keys, translator):
        super().__init__(80, 24)
        self.keys, self.answers = deque(keys), deque()
        self.stream, self.translator = pyte.ByteStream(self), translator

    def write_process_input(self, data):
        if not self.translator:
            self.answers.extend(data.encode())

    def ready(self):
        return bool(self.answers)

    def input(self):
        if self.answers:
            return self.answers.popleft()
        while self.keys and self.keys[0] == "¤":
            self.keys.popleft()
            drive.fails = not drive.fails
        return ord(self.keys.popleft().replace("\n", "\r")) if self.keys else None

    def output(self, c):
        self.stream.feed(
            self.translator.translate(c & 0x7F).encode() if self.translator else bytes([c])
        )


drive = Drive()
files = cpm80.FileSystem(drive.image)
for path in Path().glob("GAME.*"):
    files.write(path.name, path.read_bytes())
translator = cpm80.ADM3ATerminal() if "adm3a" in sys.argv else None
console = Console(Path("keys").read_text(), translator)
cpm80.Z80CPMMachine(drives=[drive], console_reader=console, console_writer=console).run()
files = cpm80.FileSystem(drive.image)
for name in files.names():
    Path(name).write_bytes(files.read(name))
print("\n".join(row.rstrip() for row in console.display))
