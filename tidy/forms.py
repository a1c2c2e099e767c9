from pathlib import Path
from typing import Any

from django import forms

from tidy.errors import TidyError
from tidy.survey import vetted_folder


class FolderField(forms.CharField):
    def clean(self, value: Any) -> Any:
        name = super().clean(value)
        try:
            # "Downloads" is the owner's, wherever Siesta was started.
            return name and str(vetted_folder(str(Path.home() / Path(name).expanduser())))
        except (TidyError, RuntimeError) as error:
            raise forms.ValidationError(str(error)) from error


class ChoreForm(forms.Form):
    folder = FolderField(initial="Downloads", label="Folder, in your home folder")
    sentence = forms.CharField(
        max_length=500, initial="Sort everything by file type", label="Chore"
    )


class WatchForm(forms.Form):
    folder = FolderField(initial="Downloads", label="Folder, in your home folder")
    may_apply = forms.BooleanField(required=False, help_text="When on, move files without asking")
