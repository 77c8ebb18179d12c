"""The parts of voxnav that are written in Python: figures, the report and downloads."""
