//! The Specker Derivative Game: market, documents, archive and players.
