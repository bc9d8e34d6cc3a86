"""Ways to write a loop that waits, and a loop that retries a compare-and-swap."""

from tests.hazards.parts.atomics import Atomics, Attempt, Legacy
from tests.hazards.parts.draft import Draft
from tests.hazards.parts.text import block, lines

LABEL = "again"


def choose_pause(draft: Draft) -> str:
    name = draft.pick("backoff", "wait_for_release", "yield_and_unlock_pipeline")
    pause = draft.weighted({"": 6, "__nanosleep(20);": 2, "__threadfence();": 1, f"{name}();": 2})
    if name in pause:
        draft.define(f"__device__ inline void {name}() {{ __nanosleep(40); }}")
    return pause


def spin(draft: Draft, attempt: Attempt) -> str:
    """Repeats the attempt until it succeeds."""
    pause, setup = choose_pause(draft), attempt.setup
    done = draft.fresh(draft.pick("ok", "got", "finished"))
    forms = {
        "for and break": block("for (;;)", setup, f"if ({attempt.succeeds}) break;", pause),
        "goto": block(f"{LABEL}:", setup, block(f"if ({attempt.fails})", pause, f"goto {LABEL};")),
        "while not done": lines(
            f"bool {done} = false;",
            block(f"while (!{done})", setup, f"{done} = {attempt.succeeds};"),
        ),
        "do": lines(
            f"bool {done};",
            block("do", setup, f"{done} = {attempt.succeeds};", pause, tail=f" while (!{done});"),
        ),
    }
    weights = dict.fromkeys(forms, 2)
    if not setup:
        forms["while"] = block(f"while ({attempt.fails})", pause)
        forms["growing sleep"] = block(
            f"for (unsigned ns = 8; {attempt.fails};)", "__nanosleep(ns);", "if (ns < 256) ns *= 2;"
        )
        forms["counted spins"] = block(
            f"for (unsigned spins = 0; {attempt.fails}; ++spins)", "if (spins > 8) __nanosleep(50);"
        )
        weights |= {"while": 9, "growing sleep": 2, "counted spins": 1}
    return forms[draft.note(draft.weighted(weights))]


def retry(
    draft: Draft, atomics: Atomics, pointer: str, new: str, prepare: str = "", enough: str = ""
) -> str:
    """Replaces the word, `old`, by `new` after `prepare`. It gives up once `enough` holds."""
    load, swap = atomics.load(pointer), atomics.swap(pointer, "old", new)
    leave = f"if ({enough}) break;" if enough else ""
    wanted = f"!({enough})" if enough else ""
    forms = {
        "read again": block(
            "while (true)",
            f"int old = {load};",
            leave,
            prepare,
            swap.setup,
            f"if ({swap.succeeds}) break;",
        ),
        "goto": block(
            f"{LABEL}:",
            f"int old = {load};",
            block(
                f"if ({wanted})" if enough else "",
                prepare,
                swap.setup,
                f"if ({swap.fails}) goto {LABEL};",
            ),
        ),
    }
    if isinstance(atomics, Legacy):
        cas = f"atomicCAS({pointer}, old, {new})"
        forms["do"] = lines(
            f"int seen = {load}, old;",
            block(
                "do", "old = seen;", leave, prepare, f"seen = {cas};", tail=" while (seen != old);"
            ),
        )
        forms["for"] = block(
            f"for (int old = {load};{wanted and ' '}{wanted};)",
            prepare,
            f"int seen = {cas};",
            "if (seen == old) break;",
            "old = seen;",
        )
    else:
        cas = atomics.call(pointer, "compare_exchange_weak", "acq_rel", "old", new)
        first = f"int old = {load};"
        forms["do"] = lines(first, block("do", leave, prepare, tail=f" while (!{cas});"))
        if not prepare:
            forms["while"] = lines(first, f"while ({f'{wanted} && ' if enough else ''}!{cas}) {{}}")
    return forms[draft.trait(*forms)]
