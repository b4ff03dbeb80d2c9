handbook: {authority: D, title: The team's handbook}
