from django.urls import path

from workshop import views

app_name = "workshop"
urlpatterns = [
    path("", views.index, name="index"),
    path("ideas/<int:pk>/", views.idea, name="idea"),
    path("lessons/<int:pk>/", views.lesson, name="lesson"),
]
