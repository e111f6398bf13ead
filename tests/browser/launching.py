"""The browser of the tests: the system's Chromium, or the Firefox that $FIREFOX names."""

import os
import shutil

FIREFOX = os.environ.get("FIREFOX")
# The headless shell takes a third less processor time.
PATH = FIREFOX or shutil.which("chromium-headless-shell") or shutil.which("chromium")
# A browser lets any click copy, but the headless shell refuses unless it is told.
PERMISSIONS = [] if FIREFOX else ["clipboard-write"]


def launch(playwright):
    if FIREFOX:
        # This channel drives Firefox as Mozilla ships it, and not Playwright's patched build.
        preferences = {"ui.prefersReducedMotion": 1}
        return playwright.firefox.launch(
            channel="moz-firefox", executable_path=PATH, firefox_user_prefs=preferences
        )
    arguments = ["--disable-background-networking"]
    return playwright.chromium.launch(executable_path=PATH, args=arguments)
