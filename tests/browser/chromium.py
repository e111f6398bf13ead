"""The system's Chromium. Its headless shell, where installed, takes a third less processor time."""

import shutil

PATH = shutil.which("chromium-headless-shell") or shutil.which("chromium")


def launch(playwright):
    arguments = ["--disable-background-networking"]
    return playwright.chromium.launch(executable_path=PATH, args=arguments)
