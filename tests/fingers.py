"""Touches in Chromium, which scroll a page as a real finger's do."""

import time

import numpy as np

_STEP_SECONDS = 0.016


def touch(page, *steps, rest=0):
    """Each step has a place for each finger. They stay still for `rest` seconds after the first.

    The events carry their own times, so a busy machine does not turn a swipe into a hold.
    """
    device, began = page.context.new_cdp_session(page), time.time() - rest
    kinds = ["touchStart", *["touchMove"] * (len(steps) - 1), "touchEnd"]
    for step, (kind, places) in enumerate(zip(kinds, [*steps, []], strict=True)):
        points = [{"x": x, "y": y, "id": at} for at, (x, y) in enumerate(places)]
        event = {"type": kind, "touchPoints": points}
        if kind == "touchEnd" and len(steps) > 1:
            page.wait_for_timeout(200)  # a finger at rest flings nothing
        else:
            event["timestamp"] = began + rest * bool(step) + _STEP_SECONDS * step
        device.send("Input.dispatchTouchEvent", event)
    device.detach()


def swipe(page, start, shift, rest=0):
    path = np.linspace(start, np.add(start, shift), 5)
    touch(page, *([place] for place in path), rest=rest)
