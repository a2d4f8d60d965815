# The programs are declared here so that Meson builds them side by side in build/bin.
