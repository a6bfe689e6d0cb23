from django.urls import path

from sidepot.web.play.bankroll import views

urlpatterns = [
    path("ranked", views.ranked_page, name="ranked"),
    path("ranked/buy-in", views.buy_in, name="buy-in"),
    path("ranked/refill", views.refill, name="refill"),
    path("ranked/ledger", views.ledger_page, name="ledger"),
    path("ranked/<uuid:table_id>/cash-out", views.cash_out, name="cash-out"),
    path("shop", views.shop_page, name="shop"),
    path("shop/buy", views.buy, name="buy-chips"),
]
