"""Usage: run.py FUZZER [LIBFUZZER OPTION]...

Runs a fuzzer from the cache's fixtures. An input that fails is saved beside the fuzzer.
"""

import subprocess
import sys
import tempfile
from pathlib import Path

here = Path(__file__).resolve().parent
fuzzer = Path(sys.argv[1]).resolve()
with tempfile.TemporaryDirectory() as corpus:
    options = [f"-dict={here / 'words.dict'}", f"-artifact_prefix={fuzzer}-", *sys.argv[2:]]
    sys.exit(subprocess.call([fuzzer, *options, corpus, here.parent / "cache" / "fixtures"]))
