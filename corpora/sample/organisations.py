"""Two made-up lists of organisations for `namelink match`."""

# id, name, country
REGISTRY = (
    ("r01", "Northfield University", "GB"),
    ("r02", "Northfield University Hospital", "GB"),
    ("r03", "Skarvik Polar Institute", "NO"),
    ("r04", "Almenara Institute of Technology", "ES"),
    ("r05", "University of Port Halden", "CA"),
    ("r06", "Port Halden College of Art", "CA"),
    ("r07", "Quillon Instruments, Inc.", "US"),
    ("r08", "Brandt and Weissling Chemicals", "DE"),
    ("r09", "Technical University of Oberlinden", "DE"),
    ("r10", "National Centre for Orchard Research", "NZ"),
    ("r11", "Royal Society of Bell Founders", "GB"),
    ("r12", "Saint Odile Medical Center", "FR"),
    ("r13", "Tamarack Valley Water Authority", "US"),
    ("r14", "Kuwabara Marine Laboratory", "JP"),
)

# name, country, and its id in the registry if it has one
ALIASES = (
    ("Univ. of Northfield", "GB", "r01"),
    ("Northfield Univ. Hosp.", "GB", "r02"),
    ("Polar Institute Skarvik", "NO", "r03"),
    ("Instituto de Tecnología de Almenara", "ES", "r04"),
    ("Port Halden University", "CA", "r05"),
    ("Quillon Instruments", "US", "r07"),
    ("Brandt & Weissling Chemicals GmbH", "DE", "r08"),
    ("Technische Universität Oberlinden", "DE", "r09"),
    ("NCOR", "NZ", "r10"),
    ("St Odile Medical Centre", "FR", "r12"),
    ("Kuwabara Marine Lab", "JP", "r14"),
    ("Northfield Brewing Company", "GB", ""),
    ("University of Westmarsh", "US", ""),
)
