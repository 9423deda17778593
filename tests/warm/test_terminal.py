"""The progress bar and Ctrl-C."""

import contextlib
import json
import os
import signal
import unittest

import harness


class Terminal(harness.Case):
    def shown(self, *arguments):
        ours, theirs = os.openpty()
        process = self.start_warm("--routine", "rotmg", *arguments, stderr=theirs)
        os.close(theirs)
        shown = b""
        with contextlib.suppress(OSError):  # once the other end is closed
            while chunk := os.read(ours, 4096):
                shown += chunk
        os.close(ours)
        self.finish(process)
        return shown.decode()

    def test_the_bar_fills_and_is_wiped(self):
        self.assertRegex(self.shown(), r"\r\[#+\] 2 of 2 kernels\r\033\[K$")
        self.assertEqual(self.shown("--json") + self.shown("--quiet"), "")

    def start_held(self):
        """Returns rtc-warm, held in the first of four compiles, and the pipe that releases it."""
        gate = self.root / "gate"
        os.mkfifo(gate)
        self.compiler = self.write_compiler("[ ! -p gate ] || read -r _ <gate")
        process = self.start_warm("--routine", "rotg", "-j1", "--json", start_new_session=True,
                                  RTCBLAS_CPU_COMPILER=self.compiler, TMPDIR=self.root)
        pipe = gate.open("w")
        self.addCleanup(pipe.close)
        gate.unlink()
        return process, pipe

    def interrupt(self, process, number):
        """Signals the whole group, as a terminal does, and waits until rtc-warm has taken it."""
        os.killpg(process.pid, number)
        pending = True
        while pending and process.poll() is None:
            with open(f"/proc/{process.pid}/status") as status:
                (mask,) = [line.split()[1] for line in status if line.startswith("ShdPnd")]
            pending = int(mask, 16) >> (number - 1) & 1

    def test_an_interruption_finishes_the_kernel_in_hand(self):
        for number in [signal.SIGINT, signal.SIGTERM]:
            self.cache = self.root / number.name
            process, pipe = self.start_held()
            self.interrupt(process, number)
            pipe.close()
            out, err = self.finish(process, 128 + number)
            self.assertIn("interrupted", err)
            built = json.loads(out)
            self.assertGreater(min(built["compiled"], built["not_run"]), 0)
            self.assertEqual(len(os.listdir(self.cache)), built["compiled"])
            again = self.warm_json("--routine", "rotg", RTCBLAS_CPU_COMPILER=self.compiler)
            self.assertEqual((again["cached"], again["compiled"]),
                             (built["compiled"], built["not_run"]))

    def test_a_second_one_does_not_wait(self):
        process, _ = self.start_held()
        self.interrupt(process, signal.SIGINT)
        self.interrupt(process, signal.SIGINT)
        self.finish(process, 128 + signal.SIGINT)
        os.killpg(process.pid, signal.SIGKILL)  # the held compiler
        self.assertEqual(os.listdir(self.cache), [])


if __name__ == "__main__":
    unittest.main()
