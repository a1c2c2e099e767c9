from django.urls import path

from inbox import views

app_name = "inbox"
urlpatterns = [
    path("upload/", views.upload, name="upload"),
    path("inbox/", views.listing, name="list"),
    path("inbox/<int:pk>/", views.detail, name="document"),
    path("inbox/<int:pk>/progress/", views.progress, name="progress"),
    path("inbox/<int:pk>/reroute/", views.reroute, name="reroute"),
    path("inbox/<int:pk>/erase/", views.erase, name="erase"),
    path("inbox/<int:pk>/preview.jpg", views.preview, name="preview"),
    path("inbox/<int:pk>/thumbnail.jpg", views.preview, {"small": True}, name="thumbnail"),
]
