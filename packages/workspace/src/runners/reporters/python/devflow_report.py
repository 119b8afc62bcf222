"""What the reporters for pytest and unittest share."""
import atexit
import json
import os
import re
import sys

HOME = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
with open(os.path.join(HOME, "request.json"), encoding="utf-8") as source:
    REQUEST = json.load(source)


def _open(suffix):
    name = "python-%d-%s.%s" % (os.getpid(), os.urandom(4).hex(), suffix)
    return open(os.path.join(HOME, "out", name), "a", encoding="utf-8", buffering=1)


def start_report():
    """A function that writes one row, or None for a runner that some test started."""
    if os.environ.get("DEVFLOW_IN_TESTS"):
        return None
    os.environ["DEVFLOW_IN_TESTS"] = "1"
    rows, dumps = _open("jsonl"), json.dumps
    atexit.register(rows.close)
    return lambda **row: rows.write(dumps(row) + "\n")


def calls_in(traceback):
    """The lines that name a call's place, as Python or pytest prints them, innermost first."""
    return "\n".join(reversed(re.findall(r'^(?:E? +File ".*|\S.*\.py:\d+:.*)', traceback, flags=re.M)))


def is_wanted(file):
    return "only" not in REQUEST or str(file) in REQUEST["only"]


NAMES = "names" in REQUEST and set(REQUEST["names"])


def is_named(name):
    return not NAMES or name in NAMES


def note_loaded():
    if REQUEST.get("isTrial"):
        return
    # Asking a lazy module for an attribute would load it.
    modules = [module for module in list(sys.modules.values()) if isinstance(module, type(sys))]
    files = [object.__getattribute__(module, "__dict__").get("__file__") for module in modules]
    with _open("loaded") as loaded:
        loaded.writelines(os.path.abspath(file) + "\n" for file in files if isinstance(file, str))
