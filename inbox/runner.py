"""Does the next job: whatever needs no model first, then one model's jobs together."""

import errno
import logging
from datetime import timedelta

from django.db import OperationalError
from django.db.models import F, Max, Q, QuerySet
from django.utils import timezone

from household.models import WORKSHOP_ROLES, Role
from inbox.jobs import Action
from inbox.kinds import wiring
from inbox.models import Job
from inbox.reading.content import UnreadableError
from inbox.reading.reader import ReaderCrashedError
from inbox.toolkit import Toolkit
from ledger.errors import BadAnswerError, BrokenCallError, UnavailableError
from ledger.models import Call

logger = logging.getLogger(__name__)

MAX_ATTEMPTS = 3
# The last try waits long, so that an evening on which Ollama lacks memory fails no photo.
RETRY_AFTER = (timedelta(minutes=2), timedelta(hours=6))
DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EROFS)


class Runner:
    def __init__(self, toolkit: Toolkit, *, is_patient: bool = False) -> None:
        """A job whose call broke off gets one more try a pass or, if patient, after a while."""
        self.toolkit = toolkit
        self.actions = wiring().actions()
        now = timezone.now()
        soon, later = (now - wait for wait in RETRY_AFTER) if is_patient else (now, now)
        self.due = Job.objects.filter(
            Q(failed_at=None) | Q(failed_at__lt=later) | Q(failed_at__lt=soon, attempts__lte=1)
        )

    def next_job(self, *, urgent_only: bool = False) -> Job | None:
        self._hold_what_lacks_its_model()
        jobs = self.due.filter(urgent=True) if urgent_only else self.due
        for role in self._roles_in_turn(jobs):
            if not role or not self.toolkit.models.problem(Role(role)):
                return jobs.filter(role=role).order_by("-urgent", "pk").first()
        return None

    def run(self, job: Job) -> None:
        action, row = self.actions[job.action], Job.objects.filter(pk=job.pk)
        if job.attempts >= MAX_ATTEMPTS:
            self._give_up(action, job, "Siesta stopped each time it tried this, and set it aside.")
            return
        # Counted beforehand, because a job that kills the process cannot count afterwards.
        row.update(attempts=F("attempts") + 1, failed_at=None)
        newest = Job.objects.aggregate(newest=Max("pk"))["newest"] or 0
        try:
            action.run(job.target, self.toolkit)
        except UnavailableError as error:
            # If it is the job's own model that is missing, `next_job` passes it over anyway.
            is_held = job.role and self.toolkit.models.problem(Role(job.role))
            row.update(attempts=job.attempts, failed_at=None if is_held else timezone.now())
            action.hold([job.target], str(error))
        except (BrokenCallError, ReaderCrashedError) as error:
            if job.attempts + 1 >= MAX_ATTEMPTS:
                self._give_up(action, job, f"{error} It was tried {MAX_ATTEMPTS} times.")
            else:
                row.update(failed_at=timezone.now())
                action.hold([job.target], f"{error} Siesta will try again.")
        except (UnreadableError, BadAnswerError) as error:
            self._give_up(action, job, str(error))
        except (Exception, KeyboardInterrupt) as error:
            if _is_nobodys_fault(error):
                row.update(attempts=job.attempts)
                raise
            logger.exception("Job %s failed", job)
            self._give_up(action, job, f"Siesta met an error of its own: {error!r}")
        else:
            if job.urgent:  # Whoever waits for a step waits for what follows from it.
                Job.objects.filter(pk__gt=newest).update(urgent=True)
            row.delete()

    def _give_up(self, action: Action, job: Job, reason: str) -> None:
        action.give_up(job.target, reason)
        Job.objects.filter(pk=job.pk).delete()

    def _hold_what_lacks_its_model(self) -> None:
        for name, role in set(Job.objects.exclude(role="").values_list("action", "role")):
            if problem := self.toolkit.models.problem(Role(role)):
                held = Job.objects.filter(action=name, role=role)
                self.actions[name].hold(list(held.values_list("target", flat=True)), problem)

    def _roles_in_turn(self, jobs: QuerySet[Job]) -> list[str]:
        """Changing models means loading gigabytes, so the one that is loaded goes on."""
        loaded = Call.objects.values_list("model", flat=True).first()

        def turn(role: str) -> tuple[bool, bool, bool, int]:
            if not role:
                return False, False, False, 0
            is_other = self.toolkit.models.name(Role(role)) != loaded
            return True, role in WORKSHOP_ROLES, is_other, Role.values.index(role)

        return sorted(set(jobs.values_list("role", flat=True).distinct()), key=turn)


def _is_nobodys_fault(error: BaseException) -> bool:
    """A full disk or a Ctrl-C ends the pass. Anything else must only end its own job."""
    is_disk = isinstance(error, OSError) and error.errno in DISK_ERRORS
    return is_disk or isinstance(error, OperationalError | KeyboardInterrupt)


def forgive_interruption() -> None:
    """After an orderly stop: the job that was under way did nothing wrong."""
    Job.objects.filter(attempts__gt=0, failed_at=None).update(attempts=F("attempts") - 1)
