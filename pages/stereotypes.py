from evenhand.app.navigation import show_page

show_page("stereotypes")
