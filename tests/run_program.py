#!/usr/bin/env python3
"""Runs one program under `clinic run`, and holds it to what it declares.

    run_program.py CLINIC sim|gpu FILE.cu

Its errors must be exactly those of its `// finds: KIND: text` comments, each on its line, and its
warnings those of its `// warns: KIND: text`, unless its name has "faulty" in it. With
`// lacks: text` it must be refused as unsupported. If FILE.out exists, it must print that.
"""

import difflib
import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

clinic, backend, program = sys.argv[1], sys.argv[2], Path(sys.argv[3])
text = program.read_text()

with tempfile.NamedTemporaryFile(suffix=".json") as report:
    done = subprocess.run([clinic, "run", program, "--backend", backend, "--json", report.name],
                          stdin=subprocess.DEVNULL, capture_output=True, text=True)
    print(done.stderr)
    outcome = json.load(report)
if backend == "gpu" and "unavailable" in outcome and not Path("/dev/nvidiactl").exists():
    sys.exit(77)

if "<curand" in text and not (shutil.which("nvcc") or Path("/usr/local/cuda/bin/nvcc").exists()):
    sys.exit(77)

lacks = re.search(r"// lacks: (.*)", text)
if lacks:
    assert done.returncode == 3 and lacks[1] in done.stderr, f"exit {done.returncode}"
    assert len(done.stderr.splitlines()) == 1, "a refusal is one line"
    sys.exit(0)

wanted = [(number, *match.groups()) for number, line in enumerate(text.splitlines(), 1)
          for match in re.finditer(r"// (finds|warns): ([a-z-]+): (.*?)(?= // |$)", line)]
left = list(outcome["findings"])
errors = any(finding["severity"] == "error" for finding in left)
for line, verb, kind, words in wanted:
    finding = next((each for each in left if (each["line"], each["kind"]) == (line, kind)), None)
    assert finding, f"no {kind} on line {line}"
    assert (finding["severity"] == "error") == (verb == "finds"), f"line {line}: {finding['severity']}"
    said = [finding["message"], *finding["details"], *(note["message"] for note in finding["related"])]
    assert words in " ".join(said), f"line {line} does not say: {words}"
    left.remove(finding)
assert not left or "faulty" in program.name, f"unexpected {left[0]['kind']} on line {left[0]['line']}"
assert done.returncode == int(errors), f"exit {done.returncode}"
assert "simulator_lacks" not in outcome
assert ("no fault was found in this run" in done.stderr) == (not outcome["findings"])

recording = program.with_suffix(".out")
if recording.exists():
    # Which of the two errors a card gives for a wild address depends on what happens to lie there.
    printed = done.stdout.replace("cudaErrorInvalidAddressSpace", "cudaErrorIllegalAddress") if "faulty" in program.name else done.stdout
    if backend == "gpu" and "faulty-launch" in program.name:  # the recordings are CUDA 13's, and this is 12's word
        printed = printed.replace("cudaErrorInvalidConfiguration", "cudaErrorInvalidValue")
    difference = list(difflib.unified_diff(recording.read_text().splitlines(), printed.splitlines(),
                                           "recorded", "printed", lineterm="", n=1))
    assert not difference, "\n" + "\n".join(difference)
