"""Runs rtc-warm and the test client in a temporary folder, away from the user's settings."""

import json
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from types import SimpleNamespace

FIXTURES = Path(__file__).parent / "cache" / "fixtures"
NEW_ROCM = os.environ.get("RTCBLAS_TEST_NEW_ROCM")
NOBODY = 65534
PATIENCE = 900  # seconds after which a process counts as hung

# What the client's commands give: |(3, 4)|, |(5, 12)| and 0.5 * 1 + 0.25 * 4.
ANSWERS = {"snrm2": 5, "dnrm2": 13, "srot": 1.5}

needs_root = unittest.skipUnless(os.geteuid() == 0, "only root can act as another user")
needs_new_rocm = unittest.skipUnless(NEW_ROCM, "RTCBLAS_TEST_NEW_ROCM is not set")


class Case(unittest.TestCase):
    """Keyword arguments in capitals are environment variables, which None unsets."""

    maxDiff = None

    def setUp(self):
        os.umask(0o022)
        self.root = Path(tempfile.mkdtemp(prefix="rtcblas-test-")).resolve()
        self.root.chmod(0o755)
        self.addCleanup(shutil.rmtree, self.root)
        self.cache = self.root / "cache"

    def start(self, *command, **options):
        variables = {k: v for k, v in os.environ.items() if not k.startswith("RTCBLAS_")}
        variables.update(HOME=self.root / "home", XDG_CACHE_HOME=None, LC_ALL="C")
        variables.update(RTCBLAS_BACKEND="cpu", RTCBLAS_CACHE_DIR=self.cache)
        variables.update({k: options.pop(k) for k in list(options) if k.isupper()})
        pipes = dict(stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        process = subprocess.Popen(
            command,
            env={k: os.fspath(v) for k, v in variables.items() if v is not None},
            cwd=self.root,
            **{**pipes, **options},
        )
        self.addCleanup(process.kill)
        return process

    def finish(self, process, code=0):
        """Returns standard output and standard error."""
        out, err = ((text or b"").decode(errors="replace")
                    for text in process.communicate(timeout=PATIENCE))
        self.assertNotRegex(err, "Sanitizer|runtime error:")
        self.assertEqual(process.returncode, code, out + err)
        return out, err

    def start_program(self, program, *arguments, under=(), **options):
        if "user" in options:  # who may not be able to reach the build folder
            program = shutil.copy(program, self.root / Path(program).name)
            options = {"group": options["user"], "extra_groups": [], **options}
        return self.start(*under, program, *arguments, **options)

    def start_client(self, *commands, **options):
        return self.start_program(os.environ["RTC_CLIENT"], *commands, **options)

    def finish_client(self, process, status="success", **counters):
        """Checks the status, every result and the counters given; `log` is standard error."""
        out, log = self.finish(process, code=0 if status == "success" else 1)
        outcome = SimpleNamespace(**json.loads(out), log=log)
        self.assertEqual(outcome.status, "rtcblas_status_" + status, log)
        if status == "success":
            self.assertEqual(outcome.results, [ANSWERS[c] for c in process.args if c in ANSWERS])
        self.assertEqual({name: getattr(outcome, name) for name in counters}, counters, log)
        return outcome

    def client(self, *commands, status="success", **options):
        names = ("compiles", "disk_hits", "memory_hits", "rejected")
        counters = {name: options.pop(name) for name in names if name in options}
        return self.finish_client(self.start_client(*commands, **options), status, **counters)

    def start_warm(self, *arguments, **options):
        return self.start_program(os.environ["RTC_WARM"], *arguments, **options)

    def warm(self, *arguments, code=0, **options):
        return self.finish(self.start_warm(*arguments, **options), code)

    def warm_json(self, *arguments, **options):
        return json.loads(self.warm(*arguments, "--json", **options)[0])

    def require_compiler(self, backend, **variables):
        """Returns the targets that it knows."""
        targets = self.warm_json("--list-targets", **variables)[backend]
        if not targets:
            self.skipTest(f"the {backend} back end has no compiler here")
        return targets

    def entries(self, folder=None):
        return sorted((folder or self.cache).glob("*.rtcb"))

    def write_compiler(self, before=""):
        """A C compiler that is `cc` after some lines of shell, at the same path each time."""
        path = self.root / "test-cc"
        path.write_text(f'#!/bin/sh\n{before}\nexec cc "$@"\n')
        path.chmod(0o755)
        return path
