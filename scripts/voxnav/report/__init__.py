"""`voxnav report`: the page, the figures and the tables of one result folder."""
