"""A pytest plugin, found through the dist-info folder beside it. PYTEST_DONT_REWRITE"""
import os
import re

import devflow_report


class Reporter:
    def __init__(self, root, write):
        self.root, self.write, self.running = root, write, {}

    def place(self, report):
        file, _, name = report.nodeid.partition("::")
        return os.path.join(self.root, file), name.replace("::", " > ")

    def pytest_collectreport(self, report):
        if report.failed:
            self.write(error={"file": self.place(report)[0], **failure_of(report)})

    def pytest_runtest_logreport(self, report):
        """A test is reported three times: for its set-up, its call and its teardown."""
        file, name = self.place(report)
        test = self.running.setdefault(report.nodeid, {"file": file, "name": name, "status": "passed", "ms": 0})
        if report.when == "call":
            test["ms"] = report.duration * 1000
        if report.failed and test["status"] != "failed":
            test.update(status="failed", **failure_of(report))
        elif report.skipped and test["status"] == "passed":
            test["status"] = "skipped"
        if report.when not in ("setup", "call"):
            self.write(test=self.running.pop(report.nodeid))


class Narrowing:
    def pytest_collection_modifyitems(self, items):
        items[:] = [
            item
            for item in items
            if devflow_report.is_wanted(getattr(item, "path", None) or item.fspath)
            and devflow_report.is_named(item.nodeid.partition("::")[2].replace("::", " > "))
        ]

    def pytest_collectstart(self, collector):
        """Collecting a file imports it, which is most of a narrowed run."""
        is_file = type(collector).__name__ in ("Module", "DoctestModule") and "::" not in " ".join(collector.config.args)
        if is_file and not devflow_report.is_wanted(getattr(collector, "path", None) or collector.fspath):
            collector.collect = list


def doctest_failure(text):
    """Pytest quotes the docstring up to the example, then says what went wrong, and names the example's place last."""
    body, _, place = text.rpartition("\n")
    said = re.sub(r"\A(?:(?:\d+|\?+) .*\n)*", "", body).partition("Traceback (most recent call last):")[0]
    return {"message": said or text, "trace": devflow_report.calls_in(place + "\n" + body)}


def failure_of(report):
    if type(report.longrepr).__name__ == "ReprFailDoctest":
        return doctest_failure(report.longreprtext)
    errors = [line[1:].strip() for line in report.longreprtext.splitlines() if line.startswith("E ")]
    return {"message": "\n".join(errors) or report.longreprtext, "trace": devflow_report.calls_in(report.longreprtext)}


def pytest_configure(config):
    write = devflow_report.start_report()
    if write or hasattr(config, "workerinput"):
        config.option.maxfail = 0
        config.option.continue_on_collection_errors = True
        config.pluginmanager.register(Narrowing())
    if write:
        config.pluginmanager.register(Reporter(str(getattr(config, "rootpath", None) or config.rootdir), write))
