from django.urls import path

from chats import views

app_name = "chats"
urlpatterns = [
    path("", views.listing, name="list"),
    path("<int:pk>/", views.chat, name="chat"),
    path("<int:pk>/share/", views.share, name="share"),
    path("points/<int:pk>/", views.point, name="point"),
    path("points/<int:pk>/done/", views.done, name="done"),
    path("points/<int:pk>/plan.ics", views.event, name="event"),
]
