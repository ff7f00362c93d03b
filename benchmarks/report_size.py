"""Write the report of a large class, and see how large it is and how soon its pages open.

Usage: python3 benchmarks/report_size.py [rps|matrix|sdg] [--gamehall target/release/gamehall]

The exit status is 1 if the site takes 200 MB on disk, or its first page a second to open.
"""

import argparse
import resource
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

PLAYERS = {
    "rps": ["random", "frequency", "beat-last", "random", "cycle", "rock"],
    "matrix": ["briber", "level1", "level2", "maximin", "nash", "random"],
    "sdg": ["random"],
}
MOST_BYTES = 200_000_000
MOST_MS = 1000
LOADS = 5
# A new tab has work of its own to finish.
SETTLING_MS = 1000

# The milliseconds from the start of navigation until a frame with `selector` has been drawn.
DRAWN = """selector => new Promise(resolve => {
    const look = () => document.querySelector(selector)
        ? requestAnimationFrame(() => resolve(performance.now()))
        : requestAnimationFrame(look);
    requestAnimationFrame(look);
})"""


def tournament(game: str, entrants: int) -> str:
    players = PLAYERS[game]
    bots = (
        f'[[bot]]\nname = "Student number {n:03}"\nbuiltin = "{players[n % len(players)]}"\n'
        for n in range(entrants)
    )
    return f'game = "{game}"\nseats = 2\nseed = 1\n' + "".join(bots)


def children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def browser_cpu_ms(browser: Browser) -> float:
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return 1000 * float(sum(process["cpuTime"] for process in processes))


def opening_ms(browser: Browser, url: str, selector: str) -> tuple[float, float]:
    """The elapsed time, and the processor time of all the browser's processes: medians of each."""
    elapsed, cpu = [], []
    for _ in range(LOADS):
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        page.wait_for_timeout(SETTLING_MS)
        before = browser_cpu_ms(browser)
        page.goto(url)
        elapsed.append(float(page.evaluate(DRAWN, selector)))
        cpu.append(browser_cpu_ms(browser) - before)
        page.close()
    return statistics.median(elapsed), statistics.median(cpu)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="?", default="rps", choices=PLAYERS)
    parser.add_argument("--gamehall", default="target/release/gamehall")
    parser.add_argument("--entrants", type=int, default=200)
    parser.add_argument("--folder", type=Path, help="keeps the results there, for the next time")
    args = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        folder = (args.folder or Path(scratch)).resolve()
        folder.mkdir(parents=True, exist_ok=True)
        file, site = folder / f"{args.game}.toml", folder / args.game
        file.write_text(tournament(args.game, args.entrants))
        subprocess.run([args.gamehall, "run", file], check=True, capture_output=True)
        before = children_cpu_seconds()
        subprocess.run(
            [args.gamehall, "report", file.with_suffix(".db"), "--out", site], check=True
        )
        print(f"written in {children_cpu_seconds() - before:.1f} s of processor time")
        on_disk = sum(path.stat().st_blocks * 512 for path in [site, *site.rglob("*")])
        print(f"{on_disk / 1e6:.1f} MB on disk")

        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=["--disable-gpu", "--disable-quic"]
        )
        entrant = site / "report-files/entrant-student-number-000.html"
        replay = entrant.read_text().split('class="replay" href="')[1].split('"')[0]
        pages = {
            "first page": ((site / "index.html").as_uri(), "footer"),
            "entrant": (entrant.as_uri(), "footer"),
            "replay": (f"{entrant.parent.as_uri()}/{replay}", "#stage *"),
        }
        times = {name: opening_ms(browser, *page) for name, page in pages.items()}
    for name, (elapsed, cpu) in times.items():
        print(f"{name}: {elapsed:.0f} ms elapsed, {cpu:.0f} ms of processor time")
    return int(on_disk >= MOST_BYTES or times["first page"][0] >= MOST_MS)


if __name__ == "__main__":
    sys.exit(main())
