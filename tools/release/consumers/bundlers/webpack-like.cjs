module.exports = (bundler, plugin) => {
  const output = { path: `${__dirname}/out`, module: true, filename: "main.js", library: { type: "module" } };
  const config = { mode: "production", entry: "./main.js", experiments: { outputModule: true }, output };
  bundler({ ...config, plugins: [plugin] }, (error, stats) => {
    if (error || stats.hasErrors() || stats.hasWarnings()) throw error ?? new Error(stats.toString());
  });
};
