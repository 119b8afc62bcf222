"""Python imports this as it starts. It loads no more until a test runner does."""
import atexit
import os
import sys
from importlib.machinery import PathFinder


class WhenUnittestLoads:
    @staticmethod
    def find_spec(name, path=None, target=None):
        spec = PathFinder.find_spec(name, path) if name == "unittest.runner" else None
        if spec:
            execute = spec.loader.exec_module
            spec.loader.exec_module = lambda module: (execute(module), __import__("devflow_unittest").patch(module))
        return spec


@atexit.register
def note_loaded():
    if os.environ.get("DEVFLOW_IN_TESTS"):
        try:
            __import__("devflow_report").note_loaded()
        except (ImportError, OSError):
            pass


sys.meta_path.insert(0, WhenUnittestLoads)

# This file hides the system's or the project's own, which must still run.
hidden = PathFinder.find_spec("sitecustomize", [entry for entry in sys.path if entry != os.path.dirname(__file__)])
if hidden:
    from importlib.util import module_from_spec

    hidden.loader.exec_module(module_from_spec(hidden))
