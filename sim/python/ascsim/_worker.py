"""The one `ascsim worker` process that serves this Python process. The simulator is never loaded into Python."""
import atexit
import ctypes
import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, Dict, Iterator, Optional
from urllib.parse import unquote, urlparse

from ._errors import Error, raise_for

VERSION = "0.1.0"
_PR_SET_PTRACER = 0x59616D61


def _candidates() -> Iterator[str]:
    for folder in list(Path(__file__).absolute().parents)[2:5]:
        yield from (str(folder / name) for name in ("ascsim", "bin/ascsim"))
    yield "ascsim"
    # pip notes the checkout from which it has installed the package.
    for note in Path(__file__).parents[1].glob("ascsim-*.dist-info/direct_url.json"):
        url = urlparse(json.loads(note.read_text())["url"])
        if url.scheme == "file":
            yield f"{unquote(url.path)}/build/ascsim"


def find_program() -> str:
    """$ASCSIM, or the program that came with this package, or the one on $PATH, or the checkout's."""
    for candidate in [os.environ["ASCSIM"]] if os.environ.get("ASCSIM") else _candidates():
        program = shutil.which(candidate)
        if program:
            return program
    raise Error(f"cannot find the program {os.environ.get('ASCSIM') or 'ascsim'}: build it, and put it on $PATH or "
                "name it in $ASCSIM")


class Worker:
    def __init__(self) -> None:
        program = find_program()
        replies, their_replies = os.pipe()
        their_lifeline, lifeline = os.pipe()
        self._replies = open(replies, "rb")
        self._lifeline = open(lifeline, "wb")
        self._printed = tempfile.TemporaryFile("a+b", buffering=0)
        try:
            # In a session of its own, so that Ctrl-C at a prompt leaves it alone.
            self._process = subprocess.Popen(
                [program, "worker", "--replies", str(their_replies), "--lifeline", str(their_lifeline)],
                stdin=subprocess.PIPE, stdout=self._printed, stderr=self._printed, bufsize=0,
                pass_fds=(their_replies, their_lifeline), start_new_session=True,
                env={**os.environ, "LD_BIND_NOW": "1"})
        finally:
            os.close(their_replies)
            os.close(their_lifeline)
        greeting = self._reply()
        if greeting["version"] != VERSION:
            self.stop()
            raise Error(f"this package is version {VERSION}, but {program} is {greeting['version']}")
        self.tensors = Path(greeting["tensors"])
        self.runtime: str = greeting["runtime"]

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    @cached_property
    def reaches_memory(self) -> bool:
        """Whether it may read and write this process's memory, which saves copying large arrays through files."""
        # Where Linux allows that only to a parent, this allows it to the worker as well.
        ctypes.CDLL(None).prctl(_PR_SET_PTRACER, ctypes.c_ulong(self._process.pid), 0, 0, 0)
        sample, file = ctypes.c_char(), self.tensors / "-probe.ascsim-memory"
        file.write_text(f"{os.getpid()} {ctypes.addressof(sample)} 1 1")
        return bool(self.ask("probe", file=str(file))["reaches"])

    def ask(self, action: str, **request: Any) -> Dict[str, Any]:
        assert self._process.stdin is not None
        try:
            line = memoryview(json.dumps({"do": action, **request}).encode() + b"\n")
            while line:
                line = line[self._process.stdin.write(line):]
            return self._reply()
        except BaseException:
            # After Ctrl-C the reply would still come, and be taken for the next one.
            self.stop()
            raise

    def _reply(self) -> Dict[str, Any]:
        line = self._replies.readline()
        self._printed.seek(0)
        printed = self._printed.read().decode(errors="replace")
        self._printed.truncate(0)
        if not line:
            raise Error(f"the ascsim worker ended with status {self._process.wait()}\n{printed}".rstrip())
        # Through Python's own stream, which notebooks and pytest replace.
        print(printed, end="", file=sys.stdout)
        reply: Dict[str, Any] = json.loads(line)
        return reply

    def stop(self) -> None:
        if self.alive:
            with suppress(ProcessLookupError):
                os.killpg(self._process.pid, signal.SIGTERM)
        self._process.wait()
        self.close_files()

    def close_files(self) -> None:
        for file in (self._process.stdin, self._replies, self._lifeline, self._printed):
            if file is not None:
                file.close()


_lock = threading.RLock()
_worker: Optional[Worker] = None


@contextmanager
def worker() -> Iterator[Worker]:
    """The worker, for one thread at a time. One that has ended is replaced."""
    global _worker
    with _lock:
        if _worker is None or not _worker.alive:
            _stop()
            _worker = Worker()
        yield _worker


def ask(action: str, **request: Any) -> Dict[str, Any]:
    with worker() as served_by:
        reply = served_by.ask(action, **request)
    raise_for(reply)
    return reply


def _stop() -> None:
    if _worker is not None:
        _worker.stop()


def _leave_to_parent() -> None:
    global _lock, _worker
    if _worker is not None:
        _worker.close_files()
    _lock, _worker = threading.RLock(), None


atexit.register(_stop)
os.register_at_fork(after_in_child=_leave_to_parent)
