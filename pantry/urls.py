from django.urls import path

from pantry.views import shopping, stock

app_name = "pantry"
urlpatterns = [
    path("pantry/", stock.overview, name="stock"),
    path("pantry/items/<int:pk>/", stock.tap, name="tap"),
    path("pantry/taps/<int:pk>/undo/", stock.undo, name="undo"),
    path("pantry/lines/<int:pk>/", stock.name_line, name="line"),
    path("pantry/photos/<int:document_id>/", stock.photo, name="photo"),
    path("pantry/sightings/<int:pk>/", stock.name_sighting, name="sighting"),
    path("pantry/sightings/<int:pk>/crop.jpg", stock.crop, name="crop"),
    path("list/", shopping.page, name="list"),
    path("list/merge/", shopping.merge, name="merge"),
    path("list.txt", shopping.as_text, name="list_text"),
]
