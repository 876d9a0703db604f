"""The shell of the app: navigation, the home page and saved audits. It knows audits only through the catalogue."""
