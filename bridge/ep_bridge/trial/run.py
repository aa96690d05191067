"""Runs a trial: starts a bridge and a browser, joins the world, and records each step."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from playwright.sync_api import Error, sync_playwright

from ep_bridge.i18n import in_terminal
from ep_rules.phrases import Refusal

from .browsers import launch
from .own_bridge import OwnBridge, own_bridge
from .report import Report, Result
from .seat import Seat, StepFailed
from .steps import STEPS, Steps, refuse_unless_throw_away

_LINES_OF_AN_ERROR = 6


@dataclass(frozen=True, slots=True)
class Trial:
    address: str
    user: str
    password: str = field(repr=False)
    browser: str | None
    shown: bool
    port: int


def run_trial(trial: Trial, report: Report, announce: Callable[[Result], None]) -> None:
    """Fills the report. Raises `Refusal`, with the world unchanged, if the trial cannot begin."""
    with (
        own_bridge(trial.port) as bridge,
        sync_playwright() as playwright,
        launch(playwright, trial.browser, trial.shown) as browser,
    ):
        report.secrets.add(trial.password, bridge.code)
        try:
            seats = {
                name: Seat(browser, trial.address, report.secrets) for name in ("gm", "player")
            }
            seats["gm"].join(trial.user, trial.password)
        except Error as error:
            detail = report.secrets.removed_from(error.message).partition("\n")[0]
            raise Refusal("trial_join_page", detail=detail) from None
        for result in _play(seats, bridge, report):
            report.results.append(result)
            announce(result)
        report.texts["bridge.log"] = bridge.log()
        report.texts["console.txt"] = "".join(
            f"{name}, {kind}: {text}\n"
            for name, seat in seats.items()
            for kind, text in seat.console
        )


def _play(seats: dict[str, Seat], bridge: OwnBridge, report: Report) -> Iterator[Result]:
    gm = seats["gm"]
    try:
        gm.wait_ready()
        world = gm.call("describeWorld")
        refuse_unless_throw_away(world)
        report.facts |= {key: world[key] for key in ("foundry", "system", "browser")}
        steps = Steps(gm, seats["player"], bridge, report)
    except Error as error:
        # No picture is taken, since this may be a world that is really played in.
        yield Result("load", "failed", (_first_lines(error),))
        return
    yield Result("load", "passed")
    finished = set()
    for number, (step, needed) in enumerate(STEPS.items(), start=1):
        name = step.__name__
        if needed and needed not in finished:
            yield Result(name, "skipped")
            continue
        failure = _failure_of(partial(step, steps))
        if failure is None:
            finished.add(step)
        problems = [each for seat in seats.values() for each in seat.covered]
        problems += [failure] if failure else []
        for role, seat in seats.items():
            seat.covered.clear()
            # A tab that has not joined, or has crashed, has nothing to show.
            if step not in (Steps.console, Steps.tidy) and seat.page.url.endswith("/game"):
                with suppress(Error):
                    report.pictures[f"{number:02}-{name}-{role}.png"] = seat.picture()
        yield Result(name, "failed" if problems else "passed", tuple(problems))


def _failure_of(step: Callable[[], None]) -> str | None:
    try:
        step()
    except StepFailed as failure:
        return str(failure)
    except Refusal as refusal:
        return in_terminal(refusal.phrase)
    except Error as error:
        return _first_lines(error)
    return None


def _first_lines(error: Error) -> str:
    """An error and the start of Playwright's log of it, without the source of `in_page.mjs`."""
    lines = [line for line in error.message.splitlines() if "data:text/javascript" not in line]
    return "\n".join(lines[:_LINES_OF_AN_ERROR])
