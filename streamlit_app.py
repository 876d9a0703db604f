"""Navigation only."""

from evenhand.ui.pages import navigation

navigation().run()
