"""A study: one teaching question as a frozen, serialisable value."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar, Generic, Self, TypeVar

from ...notation import suggestion
from ...parameters import Parameter, declarations
from ...scene import Caption, Plot, Sight, Table
from .controls import Control, State, slider
from .events import Event
from .memo import Memo

Result = TypeVar("Result")
# Each is called only if it is on show, and may return None to stay out of this frame.
Drawings = Mapping[str, Callable[[], Plot | Table | None]]


@dataclass(frozen=True, kw_only=True)
class Study(ABC, Generic[Result]):
    """Declare the fields with `declare`, then write `compute`, `drawings` and `caption`.

    Every declared field is a keyword of the panel, a control, and a part of the saved state.
    """

    title: ClassVar[str]
    plot_names: ClassVar[tuple[str, ...]]
    plot_height: ClassVar[int] = 300
    # The controls that a recorded page gets by default; "kernel sliders" means the kernel's own.
    vary: ClassVar[tuple[str, ...]] = ()
    takes_data: ClassVar[bool] = False

    memo: Memo = field(default_factory=Memo, compare=False, repr=False)

    @abstractmethod
    def compute(self) -> Result:
        """The panel's result. A ValueError is shown in the panel, so give cause and remedy."""

    @abstractmethod
    def drawings(self, result: Result) -> Drawings:
        """A drawing for each of `plot_names`."""

    @abstractmethod
    def caption(self, result: Result) -> Caption: ...

    def model(self, result: Result) -> Any:
        """What was fitted, taking and giving numbers in the data's own units; None if nothing."""
        return None

    def sight(self) -> Sight | None:
        """The identities of the points, in a study that has some to edit."""
        return None

    def sketches(self) -> Drawings:
        """What can still be drawn when `compute` fails."""
        return {}

    def notes(self) -> list[str]:
        """Decisions made about the user's data, shown under the plots."""
        return []

    def portable(self) -> Self:
        """A copy that shows the same on a slower machine."""
        return self

    def sklearn_code(self) -> str | None:
        """Python that does the same with scikit-learn, given the rebuilt `panel`."""
        return None

    def controls(self) -> list[Control]:
        """The controls that apply now. Override to hide or adjust some."""
        return [
            slider(name, declared, getattr(self, name))
            if isinstance(declared, Parameter)
            else declared.control(name, getattr(self, name))
            for name, declared in declarations(self).items()
            if not isinstance(declared, State)
        ]

    def setting_names(self) -> list[str]:
        """The keywords that `with_settings` takes now, in the order in which they apply."""
        return list(declarations(self))

    def control_names(self) -> set[str]:
        """Every control that this study has, under any of its settings."""
        shown = (name for name, how in declarations(self).items() if not isinstance(how, State))
        return {*shown, *(control.name for control in self.controls())}

    def parameter(self, name: str) -> object:
        """The declaration behind a control."""
        return declarations(self).get(name)

    def brought_by(self, name: str) -> set[str]:
        """The controls that come along when an author asks for the control `name`."""
        return set()

    def with_settings(self, **changes: Any) -> Self:
        """A checked copy. Each setting may decide which later ones exist, as a kernel does."""
        study, waiting = self, dict(changes)
        while waiting:
            known = study.setting_names()
            name = next((name for name in known if name in waiting), None)
            if name is None:
                unknown = next(iter(waiting))
                raise TypeError(f"{unknown!r} is not a setting here. {suggestion(unknown, known)}")
            study = study.with_setting(name, waiting.pop(name))
        return study.settled(self, frozenset(changes))

    def with_setting(self, name: str, value: Any) -> Self:
        return replace(self, **{name: declarations(self)[name].check(name, value)})

    def settled(self, before: Self, named: frozenset[str]) -> Self:
        """Bring the other fields in line, once the settings `named` have changed."""
        return self

    def after(self, event: Event) -> Self:
        """The study once a pointer, a key or a button has acted."""
        return self

    @property
    def undo_fields(self) -> tuple[str, ...]:
        """The fields whose changes undo takes back."""
        return ()

    def restored(self, earlier: Self) -> Self:
        """Undo: take `undo_fields` back from `earlier`, and leave the sliders where they are."""
        return replace(self, **{name: getattr(earlier, name) for name in self.undo_fields})

    @property
    def length(self) -> float:
        """The scale of the data, as the kernel sees it; 1 for the built-in sets."""
        return 1.0
