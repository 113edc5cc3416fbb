"""
Runs the project's mypy as its command would, each time in a forked process with an incremental cache, and answers
sidelight on the standard streams. Not dmypy, whose results differ from the command's.

The build names this file mypy.py, and sidelight puts it first on PYTHONPATH. So it takes over once the `mypy` program
imports its package, in the right interpreter, whatever shim or wrapper that program is.
"""

import gc
import io
import json
import os
import re
import sys
import traceback

HERE = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != HERE]
os.environ["PYTHONPATH"] = os.environ["PYTHONPATH"].partition(os.pathsep)[2]
del sys.modules["mypy"]

from mypy import build, main
from mypy.errors import CompileError
from mypy.fscache import FileSystemCache
from mypy.modulefinder import compute_search_paths

SOURCES = (".py", ".pyi")
CACHE_ENTRY = re.compile(r"\.(data|meta)[^/]*$")
GLOBAL = re.compile(rb"(^|[;:\r])[ \t]*global[ \t]*(\\|[ \t][^\s,;#]+[ \t]*([,;#\\\r]|$))", re.M)
# These change how messages look and what is written, and never what is found.
SETTINGS = {
    "incremental": True,
    "sqlite_cache": False,
    "cache_map": {},
    "report_dirs": {},
    "timing_stats": None,
    "line_checking_stats": None,
    "pdb": False,
    "verbosity": 0,
    "output": None,
    "pretty": False,
    "show_absolute_path": True,
    "show_column_numbers": True,
    "show_error_end": True,
    "show_error_context": False,
    "show_error_code_links": False,
    "hide_error_codes": False,
}


class Run:
    """One run of mypy. With `only`, the files that are named are checked, and all others count as unchanged."""

    def __init__(self, request, cached_stamps, pipe):
        self.request = request
        self.only = set(request.get("only") or [])
        self.waiting = set(self.only)
        self.cached_stamps = cached_stamps
        self.pipe = pipe
        self.real_stat = os.stat
        self.stamps = {}
        self.opened = set()
        self.first_modules = set(sys.modules)
        self.answer = {"messages": [], "searchPaths": []}

    def stat(self, path, **options):
        """mypy trusts its cache for a file of the same size in the same second, so it is given finer times."""
        result = self.real_stat(path, **options)
        if not isinstance(path, str) or not path.endswith(SOURCES):
            return result
        path = os.path.abspath(path)
        stamp = (result.st_size, result.st_ctime_ns // 1000)
        if self.only and path not in self.only:
            stamp = self.cached_stamps.get(path, stamp)
        size, time = self.stamps.setdefault(path, stamp)
        return os.stat_result((*result[:6], size, time, time, time))

    def audit(self, event, arguments):
        if event == "open" and isinstance(arguments[0], str):
            path = os.path.abspath(arguments[0])
            is_write = arguments[2] & (os.O_WRONLY | os.O_RDWR)
            if not is_write:
                self.opened.add(path)
            elif self.only and path.startswith(self.request["cache"]) and CACHE_ENTRY.search(path):
                raise PermissionError("A partial run must leave the cache as it is.")
        elif event == "exec":
            self.stop_if_untrusted(getattr(arguments[0], "co_filename", None))
        elif event == "import":
            self.stop_if_untrusted(arguments[1])
        elif event == "subprocess.Popen":
            self.stop_if_untrusted(arguments[0])

    def stop_if_untrusted(self, path):
        for folder in self.request["untrusted"] if path else []:
            # An environment's interpreter is a link that leads out of it.
            places = [os.path.realpath(each) + os.sep for each in (path, os.path.dirname(path))]
            if any(place.startswith(folder + os.sep) for place in places):
                self.finish(untrusted={"folder": folder, "file": os.path.abspath(path)})

    def files(self):
        only = self.only

        class Files(FileSystemCache):
            def read(self, path):
                # mypy passes over the bodies in a module whose errors it ignores. With `global`, one can set a type.
                text = super().read(path)
                is_bystander = only and path.endswith(".py") and os.path.abspath(path) not in only
                can_skip = is_bystander and not (b"global" in text and GLOBAL.search(text))
                return text + b"\n# mypy: ignore-errors\n" if can_skip else text

        return Files()

    def take_messages(self, *arguments):
        """Before mypy 1.8, no file is named."""
        *named, messages, _ = arguments
        self.answer["messages"] += messages
        self.waiting.difference_update(named)
        if self.only and not self.waiting:
            self.finish()

    def check(self):
        files = self.files()
        args = self.request["args"]
        sources, options = main.process_options(args, require_targets=False, fscache=files)
        if not sources:
            sources, options = main.process_options([*args, "."], fscache=files)
        if getattr(options, "num_workers", 0):
            # Workers would be out of this process's sight. They bring their own parser, which is kept.
            options.num_workers, options.native_parser = 0, True
        for name, value in SETTINGS.items():
            if hasattr(options, name):
                setattr(options, name, value)
        options.cache_dir = self.request["cache"]
        # `-p` has already copied the options for some modules.
        options._per_module_cache = None

        paths = compute_search_paths(sources, options, build.default_data_dir())
        self.answer["searchPaths"] = [
            os.path.abspath(each) for each in (*paths.python_path, *paths.mypy_path, *paths.package_path)
        ]
        try:
            graph = build.build(sources, options, None, self.take_messages, files).graph
        except CompileError:
            self.finish(isBlocked=True)
        states = [
            each for each in graph.values() if each.path and not (each.ignore_all or each.options.ignore_errors)
        ]
        self.finish(checked=[os.path.abspath(each.path) for each in states])

    def finish(self, **outcome):
        modules = [sys.modules[name] for name in set(sys.modules) - self.first_modules]
        loaded = {vars(each).get("__file__") for each in modules if hasattr(each, "__dict__")} - {None}
        no_inputs = (self.request["cache"], build.default_data_dir() + os.sep, "/dev/", "/proc/")
        others = (self.opened - set(self.stamps)) | loaded
        inputs = {
            "sources": [path for path in self.stamps if not path.startswith(no_inputs)],
            "others": [path for path in others if not path.startswith(no_inputs) and not path.endswith(".pyc")],
        }
        json.dump([{**self.answer, **inputs, **outcome}, self.stamps], self.pipe)
        self.pipe.close()
        os._exit(0)

    def start(self):
        output = sys.stdout = sys.stderr = io.StringIO()
        try:
            os.chdir(self.request["folder"])
            os.environ.update(self.request["environment"])
            sys.setrecursionlimit(2**14)
            if self.only:
                gc.disable()
            os.stat = self.stat
            sys.addaudithook(self.audit)
            self.check()
        except SystemExit:
            self.finish(refusal=output.getvalue())
        except BaseException:
            self.finish(refusal=traceback.format_exc())


# By cache folder, the size and time that the cache has for each source.
stamps_in = {}


def fork(request):
    reader, writer = os.pipe()
    child = os.fork()
    if child == 0:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        Run(request, stamps_in.get(request["cache"], {}), os.fdopen(writer, "w")).start()
    os.close(writer)
    return request, child, reader


def answer_of(request, child, reader):
    with os.fdopen(reader) as pipe:
        text = pipe.read()
    if os.waitpid(child, 0)[1] != 0:
        sys.exit("A run of mypy was ended before it had finished.")
    answer, stamps = json.loads(text)
    if not request.get("only"):
        stamps_in[request["cache"]] = stamps
    return answer


def read_message():
    length = 0
    for line in iter(sys.stdin.buffer.readline, b"\r\n"):
        if not line:
            return {"method": "exit"}
        if line.lower().startswith(b"content-length:"):
            length = int(line.split(b":")[1])
    return json.loads(sys.stdin.buffer.read(length))


def serve():
    # What a plugin prints must not be taken for a message.
    output = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    while (message := read_message())["method"] != "exit":
        if "id" not in message:
            continue
        result = None
        if message["method"] == "check":
            children = [fork(request) for request in message["params"]["runs"]]
            result = [answer_of(*each) for each in children]
        body = json.dumps({"jsonrpc": "2.0", "id": message["id"], "result": result}).encode()
        output.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        output.flush()
    os._exit(0)


serve()
