"""Navigation only."""

from evenhand.app.navigation import navigation

navigation().run()
