from django.urls import path

from receipts.views import expense, spending

app_name = "receipts"
urlpatterns = [
    path("spending/", spending.spending, name="spending"),
    path("spending/search/", spending.search, name="search"),
    path("spending/prices/<int:pk>/", spending.prices, name="prices"),
    path("spending.csv", spending.export, name="export"),
    path("receipts/<int:pk>/", expense.detail, name="expense"),
    path("receipts/<int:pk>/lines/new/", expense.line, name="new_line"),
    path("receipts/<int:pk>/lines/<int:line_pk>/", expense.line, name="line"),
    path("receipts/<int:pk>/total/", expense.choose_total, name="total"),
    path("receipts/<int:pk>/apart/", expense.keep_apart, name="apart"),
    path("receipts/<int:pk>/join/", expense.join, name="join"),
    path("receipts/<int:pk>/part/", expense.part, name="part"),
]
