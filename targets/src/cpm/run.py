"""Runs the program that the command line names, in cpm80 and on this terminal.

Drive A is the current folder. cpm80's own command has an 8080, and takes the terminal for an ADM-3A.
"""

import os
import select
import sys
import termios
import tty
from collections import deque
from pathlib import Path

import cpm80

MEGAHERTZ = 4


class Console:
    """The terminal as it is, after one command that has been typed already."""

    def __init__(self, command: str) -> None:
        self.typed = deque(f"{command}\r".encode())

    def ready(self) -> bool:
        return not self.typed and bool(select.select([sys.stdin], [], [], 0)[0])

    def input(self) -> int | None:
        if self.typed:
            return self.typed.popleft()
        return next(iter(os.read(sys.stdin.fileno(), 1)), None)

    def output(self, c: int) -> None:
        os.write(sys.stdout.fileno(), bytes([c]))


class Computer(cpm80.Z80CPMMachine):
    """It ends when the program does."""

    has_run = False

    def on_ccp_command(self) -> None:
        self.has_run = True

    def on_wboot(self) -> None:
        super().on_wboot()
        if self.has_run:
            sys.exit()


def main() -> None:
    console = Console(Path(sys.argv[1]).stem)
    computer = Computer(
        drives=[cpm80.HostDrive(".")],
        console_reader=console,
        console_writer=console,
        speed_mhz=MEGAHERTZ,
    )
    if not sys.stdin.isatty():
        computer.run()
        return
    settings = termios.tcgetattr(sys.stdin)
    try:
        # Unlike raw mode, this leaves Ctrl-C to end the emulator.
        tty.setcbreak(sys.stdin)
        computer.run()
    except KeyboardInterrupt:
        print("\x1b[m\x1b[r\x1b[24H")
    finally:
        termios.tcsetattr(sys.stdin, termios.TCSADRAIN, settings)


main()
