"""How long `by-type` takes to plan, the command's start included: `-m benchmarks.tidy_plan`."""

from functools import partial

from benchmarks.scratch import run_siesta, scratch_home, seconds

SUFFIXES = [".jpg", ".pdf", ".mp3", ".zip", ".xyz"]


def main() -> None:
    with scratch_home() as home:
        took = {}
        for number in (1000, 10_000):
            folder = home / f"files-{number}"
            folder.mkdir()
            for each in range(number):
                (folder / f"file {each}{SUFFIXES[each % len(SUFFIXES)]}").touch()
            took[number] = seconds(partial(run_siesta, "tidy", str(folder), "--habit", "by-type"))
            print(f"{number:>6} files: {took[number]:.1f} s")
        print(f"Ten times the files: {took[10_000] / took[1000]:.1f}x")


if __name__ == "__main__":
    main()
