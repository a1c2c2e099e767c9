from inbox.toolkit import Toolkit
from tidy.models import Plan
from tidy.planning import make_plan


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def tree(folder):
    """Every file with its text, and every folder with None."""
    return {
        path.relative_to(folder).as_posix(): path.read_text("utf-8") if path.is_file() else None
        for path in folder.rglob("*")
    }


def plan_for(folder, **chore):
    plan = Plan(folder=str(folder), **chore)
    with Toolkit() as toolkit:
        make_plan(plan, toolkit)
    return plan


def moves(plan):
    return dict(plan.moves.values_list("source", "target"))
