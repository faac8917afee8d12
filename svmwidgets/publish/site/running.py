"""Running a course's notebooks, so that a failure names its notebook, its cell and its error."""

import asyncio
import os
import textwrap
import threading
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .sources import read_notebook, write_notebook

CELL_SECONDS = 900
_LOOK_SECONDS = 0.05
# Also for a lone kernel, since the number of threads changes the last digits of a result.
_ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


def run_notebooks(folder: Path, environment: Mapping[str, str], jobs: int) -> None:
    """In `jobs` kernels at a time. After a failure or Ctrl-C, it ends them all before it raises."""
    paths, stop = sorted(folder.rglob("*.ipynb")), threading.Event()
    if (jobs := min(jobs, len(paths))) > 1:
        print(f"Running {jobs} notebooks at a time. If one needs another's files, use --jobs 1.")
        paths.sort(key=_likely_work, reverse=True)  # a long one should not be left to the end

    def run(path: Path) -> None:
        if stop.is_set():
            return
        name = path.relative_to(folder).as_posix()
        print(f"Running {name}\n", end="", flush=True)  # in one piece, beside other threads
        try:
            _run_notebook(path, name, {**environment, **_ONE_THREAD}, stop)
        except ValueError:
            stop.set()  # before this thread takes another
            raise

    with ThreadPoolExecutor(jobs) as pool:
        try:
            for finished in as_completed([pool.submit(run, path) for path in paths]):
                finished.result()
        finally:
            stop.set()


def _likely_work(path: Path) -> int:
    """Recording panels is most of it, and one that searches takes several times as long."""
    text = path.read_bytes()
    return text.count(b"Panel(") + 5 * text.count(b"TuningPanel(")


def _run_notebook(
    path: Path, name: str, environment: Mapping[str, str], stop: threading.Event
) -> None:
    """Replace the file's outputs by fresh ones. `name` is what its author calls it."""
    from nbclient import NotebookClient

    started: list[tuple[int, Any]] = []
    notebook = read_notebook(path, name)
    try:
        wishes = notebook.metadata.get("mystnb", {})
        if wishes.get("execution_mode") == "off":
            return
        client = NotebookClient(
            notebook,
            kernel_name="python3",
            timeout=wishes.get("execution_timeout", CELL_SECONDS),
            allow_errors=wishes.get("execution_allow_errors", False),
            record_timing=False,
            resources={"metadata": {"path": path.parent}},
            on_cell_execute=lambda cell, cell_index: started.append((cell_index + 1, cell)),
        )
        with TemporaryDirectory() as sockets:
            if os.name == "posix":  # no port is opened, and the kernel has nothing to warn of
                manager = client.create_kernel_manager()
                manager.transport, manager.ip = "ipc", str(Path(sockets, "kernel"))
            asyncio.run(_execute(client, environment, stop))
    except Exception as error:  # the reader, the client and the kernel each have their own types
        where, cause = _failure(*started[-1], error) if started else ("could not be run", error)
        raise ValueError(f"The site was not built: {name} {where}: {cause}") from error
    write_notebook(notebook, path)


async def _execute(client: Any, environment: Mapping[str, str], stop: threading.Event) -> None:
    running = asyncio.create_task(client.async_execute(env=environment))
    while not running.done():
        # The client's own way to give a cell up. Cancelled while it starts, it leaves its kernel.
        if stop.is_set() and client.task_poll_for_reply:
            client.shutdown_kernel = "immediate"
            client.task_poll_for_reply.cancel()
        await asyncio.wait([running], timeout=_LOOK_SECONDS)
    await running


def _failure(number: int, cell: Any, error: Exception) -> tuple[str, str]:
    # An error in showing a value is only in the outputs: the kernel's reply calls it "NoneType".
    shown = [f"{o.ename}: {o.evalue}" for o in cell.outputs if o.output_type == "error"]
    cause = shown[-1] if shown else f"{type(error).__name__}: {error}"
    return f"failed in cell {number} ({textwrap.shorten(cell.source, 80, placeholder=' …')})", cause
