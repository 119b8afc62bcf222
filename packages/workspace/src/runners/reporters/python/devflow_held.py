"""Loads the test runner, and then waits until DevFlow has put the project's files in place."""
import gc
import importlib
import os
import sys
import time

import devflow_report

HOME = devflow_report.HOME


def load_runner():
    if "unittest" in devflow_report.REQUEST["command"].split():
        return importlib.import_module("unittest")
    importlib.import_module("pytest")
    for name in getattr(sys.modules.get("_pytest.config"), "default_plugins", []):
        importlib.import_module("_pytest." + name)
    for name in ("pdb", "unittest", "faulthandler"):
        importlib.import_module(name)


def is_in_project(name):
    """As when the project is a package that the runner itself needs, or has a module by such a name."""
    file = getattr(sys.modules[name], "__file__", None) or ""
    is_loaded = file.startswith(devflow_report.REQUEST["root"] + os.sep) and "site-packages" not in file
    return is_loaded or "." not in name and (os.path.exists(name + ".py") or os.path.isdir(name))


def wait():
    load_runner()
    gc.freeze()
    while not os.path.getsize(os.path.join(HOME, "released")):
        time.sleep(0.005)
    if any(is_in_project(name) for name in list(sys.modules)):
        raise ImportError("The project must be loaded afresh.")
    importlib.invalidate_caches()
    devflow_report.read_request("late")
    os.mkdir(os.path.join(HOME, "waited"))
