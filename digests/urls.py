from django.urls import path

from digests import views

app_name = "digests"
urlpatterns = [
    path("", views.morning, name="morning"),
    path("pages/", views.archive_index, name="archive"),
    path("pages/<str:day>/", views.earlier, name="earlier"),
]
