"""The pictures of `voxnav view`."""
