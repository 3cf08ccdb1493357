"""Records which of the project's code has run, down to the expression. Each instruction reports once."""

import sys
from itertools import compress
from types import CodeType, FrameType

from _tabwright import PROJECT
from _tabwright.stubs import IMPORT_NAME, hides_source, is_stub, modules_wanted

# Debuggers, coverage and profilers have 0 to 2, and a child's time limit has 4.
TOOL = 3
WATCHED = sys.monitoring.events.INSTRUCTION | sys.monitoring.events.CALL
DISABLE = sys.monitoring.DISABLE
# What a wrong name or call raises, however many wrappers deep.
FAULTS = (AttributeError, ImportError, NameError, TypeError)
# An import in a function may meet a stub in a later test. One in a hot loop cannot be watched for ever.
WATCHED_IMPORTS = 1000

# First line, last line, first column and end column, as `co_positions` gives them.
Span = tuple[int, int, int, int]


class Marks:
    """The instructions of one code object, by index."""

    def __init__(self, code: CodeType) -> None:
        self.code = code
        self.ran: list[int] = []
        self.raised: set[int] = set()
        self.mocked: set[int] = set()
        self.imports = 0

    def spans(self, indexes: list[int] | set[int]) -> list[Span]:
        if not indexes:
            return []
        wanted = bytearray(max(indexes) + 1)
        for index in indexes:
            wanted[index] = 1
        return [span for span in set(compress(self.code.co_positions(), wanted)) if None not in span]


class Recorder:
    def __init__(self) -> None:
        # By id, since equal code objects may belong to two files.
        self.marks: dict[int, Marks] = {}
        self.pending: list[tuple[CodeType, int]] = []
        self.modules_at_start: dict[str, object] = {}
        # The project holds a stub in place of a module that the linter read: for this test, or in a global.
        self.has_stub = False
        self.has_lasting_stub = False

    def start(self) -> None:
        """Watches the project's modules from their import on. Libraries and pytest are never instrumented."""
        marks, note, events = self.marks, self.pending.append, sys.monitoring.events
        prefix, identity = f"{PROJECT}/", id
        self.modules_at_start = sys.modules.copy()

        def on_audit(event: str, arguments: tuple[object, ...]) -> None:
            if event == "exec" and type(code := arguments[0]) is CodeType and code.co_filename.startswith(prefix):
                self.watch(code)

        def on_instruction(code: CodeType, offset: int) -> object:
            note((code, offset))
            if code.co_code[offset] == IMPORT_NAME:
                return self.on_import(sys._getframe(1), offset)
            return DISABLE

        def on_call(code: CodeType, offset: int, callee: object, _first: object) -> object:
            # A mock takes any call, so it proves nothing. The site stays watched until a real call comes.
            if hasattr(type(callee), "_mock_call"):
                marks[identity(code)].mocked.add(offset // 2)
                return None
            marks[identity(code)].mocked.discard(offset // 2)
            return DISABLE

        def on_raise(code: CodeType, offset: int, error: BaseException) -> None:
            if code.co_filename.startswith(prefix) and (own := marks.get(identity(code))):
                began_here = error.__traceback__ is None or error.__traceback__.tb_next is None
                if isinstance(error, FAULTS) or (began_here and not isinstance(error, StopIteration)):
                    own.raised.add(offset // 2)

        sys.monitoring.use_tool_id(TOOL, "tabwright")
        for event, callback in ((events.INSTRUCTION, on_instruction), (events.CALL, on_call), (events.RAISE, on_raise)):
            sys.monitoring.register_callback(TOOL, event, callback)
        sys.monitoring.set_events(TOOL, events.RAISE)
        sys.addaudithook(on_audit)

    def on_import(self, frame: FrameType, offset: int) -> object:
        own = self.marks[id(frame.f_code)]
        for name in modules_wanted(frame, offset):
            module = sys.modules.get(name)
            if module is not None and module is not self.modules_at_start.get(name) and is_stub(name):
                own.mocked.add(offset // 2)
                if hides_source(name):
                    self.has_stub = True
                    self.has_lasting_stub |= frame.f_code.co_name == "<module>"
        own.imports += 1
        return None if own.imports < WATCHED_IMPORTS else DISABLE

    def watch(self, code: CodeType) -> None:
        if id(code) in self.marks:
            return
        self.marks[id(code)] = Marks(code)
        sys.monitoring.set_local_events(TOOL, code, WATCHED)
        for constant in code.co_consts:
            if type(constant) is CodeType:
                self.watch(constant)

    def keep(self) -> None:
        """Counts what has run since the last `keep` or `forget`."""
        last = None
        for code, offset in self.pending:
            if code is not last:
                last, ran = code, self.marks[id(code)].ran
            ran.append(offset // 2)
        self.pending.clear()

    def forget(self) -> None:
        """Drops it instead, and has those instructions report again."""
        for code in {id(code): code for code, _ in self.pending}.values():
            sys.monitoring.set_local_events(TOOL, code, 0)
            sys.monitoring.set_local_events(TOOL, code, WATCHED)
        self.pending.clear()

    def by_file(self) -> dict[str, dict[str, list[Span]]]:
        files: dict[str, dict[str, list[Span]]] = {}
        for own in list(self.marks.values()):
            if own.ran:
                path = own.code.co_filename.removeprefix(f"{PROJECT}/")
                file = files.setdefault(path, {"ran": [], "raised": [], "mocked": []})
                for kind, spans in file.items():
                    spans += own.spans(getattr(own, kind))
        return files
