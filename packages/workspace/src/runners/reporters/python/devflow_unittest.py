"""Reports what unittest's own runner, and so Django's, finds."""
import os
import re
import sys
from time import perf_counter

import devflow_report


def file_of(module_name):
    file = getattr(sys.modules.get(module_name), "__file__", None)
    return file and os.path.abspath(file)


def failure_of(trace, title=""):
    """A traceback's last error, apart from its frames."""
    error = re.split(r"^  File .*\n(?:    .*\n)*", trace, flags=re.M)[-1]
    return {"message": title + error, "trace": devflow_report.calls_in(trace)}


def failed_import(test):
    """The file that a stand-in test of the loader's could not import."""
    relative = test._testMethodName.replace(".", os.sep) + ".py"
    found = [os.path.abspath(os.path.join(folder, relative)) for folder in sys.path]
    return next(filter(os.path.exists, found), None)


def name_of(identifier, kind):
    return identifier.replace(kind.__module__ + ".", "", 1).replace(".", " > ", 1)


def narrow(suite):
    tests = getattr(suite, "_tests", None)
    if tests is None:
        kind = type(suite)
        return kind.__name__ == "_FailedTest" or (
            devflow_report.is_wanted(file_of(kind.__module__))
            and (not devflow_report.NAMES or devflow_report.is_named(name_of(suite.id(), kind)))
        )
    tests[:] = filter(narrow, tests)
    return True


def report(started, result, write):
    outcomes = {}
    for test, _ in result.skipped + result.expectedFailures:
        outcomes[test.id()] = {"status": "skipped"}
    for test in result.unexpectedSuccesses:
        outcomes[test.id()] = {"status": "failed", "message": "It was expected to fail."}
    for test, trace in result.failures + result.errors:
        kind = type(test).__name__
        if kind == "_FailedTest":
            write(error={"file": failed_import(test), **failure_of(trace)})
        elif kind == "_ErrorHolder":
            owner = test.id().partition("(")[2].rstrip(")")
            file = file_of(owner) or file_of(owner.rpartition(".")[0])
            write(error={"file": file, **failure_of(trace, test.id() + ": ")})
        else:
            outcomes[getattr(test, "test_case", test).id()] = {"status": "failed", **failure_of(trace)}
    ends = [start for _, _, start in started[1:]] + [perf_counter()]
    for (identifier, kind, start), end in zip(started, ends):
        if kind.__name__ != "_FailedTest":
            test = {"file": file_of(kind.__module__), "name": name_of(identifier, kind), "ms": (end - start) * 1000}
            write(test=dict(outcomes.get(identifier, {"status": "passed"}), **test))


def patch(module):
    run = module.TextTestRunner.run

    def run_and_report(self, suite):
        write = devflow_report.start_report()
        if not write:
            return run(self, suite)
        self.failfast = False
        narrow(suite)
        started, result = [], self._makeResult()
        start = result.startTest
        result.startTest = lambda test: (started.append((test.id(), type(test), perf_counter())), start(test))
        self._makeResult = lambda: result
        run(self, suite)
        report(started, result, write)
        return result

    module.TextTestRunner.run = run_and_report
