<?xml version="1.0" encoding="UTF-8"?>
<!-- The window manager takes no keys and no clicks: all of them reach the program, in order. -->
<openbox_config xmlns="http://openbox.org/3.4/rc">
  <keyboard/>
  <mouse>
    <context name="Root">
      <mousebind button="Middle" action="Press"><action name="Focus"/></mousebind>
    </context>
  </mouse>
  <applications>
    <application class="*"><focus>yes</focus></application>
  </applications>
</openbox_config>
