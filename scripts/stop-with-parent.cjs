// Loaded into `wrangler dev`, so that it stops even if the program that started it is killed outright.
process.once('disconnect', () => process.exit());
