"""What the reporters for pytest and unittest share."""
import atexit
import json
import os
import re
import sys

HOME = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
REQUEST, NAMES = {}, set()


def read_request(name):
    with open(os.path.join(HOME, name), encoding="utf-8") as source:
        REQUEST.update(json.loads(source.readline() or "{}"))
    NAMES.update(REQUEST.get("names", []))


read_request("request.json")
# A held check's workers start after its release.
if os.path.exists(os.path.join(HOME, "waited")):
    read_request("late")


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
