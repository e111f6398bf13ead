"""The browser of the tests: the system's Chromium, or the Firefox that $FIREFOX names."""

import os
import shutil

FIREFOX = os.environ.get("FIREFOX")
# The headless shell takes a third less processor time.
PATH = FIREFOX or shutil.which("chromium-headless-shell") or shutil.which("chromium")
# What each page gets. A browser lets any click copy, but the headless shell must be told to.
OPTIONS = {"reduced_motion": "reduce", "permissions": ["clipboard-write"]}
if FIREFOX:
    # It cannot pretend to have other media features.
    OPTIONS = dict.fromkeys(["color_scheme", "contrast", "forced_colors", "reduced_motion"], "null")


def launch(playwright):
    if FIREFOX:
        # This channel drives Firefox as Mozilla ships it, and not Playwright's patched build.
        preferences = {"ui.prefersReducedMotion": 1}
        return playwright.firefox.launch(
            channel="moz-firefox", executable_path=PATH, firefox_user_prefs=preferences
        )
    arguments = ["--disable-background-networking"]
    return playwright.chromium.launch(executable_path=PATH, args=arguments)
