"""The look that all of voxnav's figures share."""

# Paul Tol's colour-blind safe "muted" scheme, in the order of the table of variants. Anything from outside is grey.
PALETTE = ("#DDCC77", "#999933", "#117733", "#44AA99", "#88CCEE", "#CC6677", "#AA4499", "#332288", "#882255")
OUTSIDERS = ("#999999", "#000000", "#5c5c5c")
INK, FAINT, RULE = "#1a1a1a", "#595959", "#e3e3e3"
STYLE = {
    "font.size": 10,
    "text.color": INK,
    "text.parse_math": False,  # a dollar sign in a name is a dollar sign
    "axes.labelcolor": FAINT,
    "axes.spines.left": False,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.edgecolor": RULE,
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.h_pad": 0.08,
    "figure.constrained_layout.w_pad": 0.12,
    "xtick.color": FAINT,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "svg.hashsalt": "voxnav",  # the same results give the same file
}
