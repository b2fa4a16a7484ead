"""A WebKit window that stores on disk, which MiniBrowser will not do under automation.

WebKit's driver runs this with the system's Python, which has the bindings:
`webkit_window.py PROFILE_FOLDER`.
"""

import sys

import gi

gi.require_version("WebKit2", "4.1")
from gi.repository import Gtk, WebKit2  # noqa: E402

storage = WebKit2.WebsiteDataManager(
    base_data_directory=f"{sys.argv[1]}/data", base_cache_directory=f"{sys.argv[1]}/cache"
)
context = WebKit2.WebContext(website_data_manager=storage)


def open_window(session):
    view = WebKit2.WebView(web_context=context, is_controlled_by_automation=True)
    window = Gtk.Window(child=view)
    view.connect("close", lambda _: window.destroy())
    window.show_all()
    return view


def start_session(context, session):
    about = WebKit2.ApplicationInfo()
    about.set_name("MiniBrowser")  # Selenium asks for a browser of this name.
    session.set_application_info(about)
    session.connect("create-web-view", open_window)


context.connect("automation-started", start_session)
context.set_automation_allowed(True)
Gtk.main()
