-- What version 1 reads. This file never changes: every later release must open it.
PRAGMA application_id = 0x5244474c;
PRAGMA user_version = 1;
CREATE TABLE facts (key, label, value);
CREATE TABLE traits (key, value);
CREATE TABLE warnings (warning);
CREATE TABLE packs (json);
CREATE TABLE devices (device_id, number, name, vendor, arch);
CREATE TABLE kernels (kernel_id, kernel);
CREATE TABLE launch_records (launch, source_launch, kernel_id, device_id, start_ns, duration_ns, count, failure);
CREATE TABLE catalogue (metric_id, metric, name, unit, holding, number, text, statistic_of, description, caveat, combine,
  better, is_hidden, is_exact);
CREATE TABLE aliases (alias, metric);
CREATE TABLE formulas (metric_id, formula);
CREATE TABLE launch_values (metric_id, launch, number, text);
CREATE TABLE ranges (metric_id, launch, min, max);
CREATE TABLE stored_values (metric_id, kernel_id, number);
CREATE TABLE instances (metric_id, launch, name, key, number);

INSERT INTO devices VALUES (0, 3, 'Accelerator', 'maker', 'a1');
INSERT INTO kernels VALUES (0, 'step');
INSERT INTO launch_records VALUES (0, 0, 0, 0, 10, 100, 1, NULL), (1, 1, 0, 0, 500, 200, 3, NULL),
  (2, 5, 0, NULL, NULL, NULL, 1, 'it crashed');
INSERT INTO catalogue (metric_id, metric, name, holding, number, text, statistic_of, is_hidden) VALUES
  (0, 'duration_ns', NULL, 'launches', NULL, NULL, NULL, 0),
  (1, 'hits', 'Hits', 'launches', NULL, NULL, NULL, 0),
  (2, 'mode', NULL, 'launches', NULL, 'fast', NULL, 0),
  (3, '$units', NULL, 'constant', 8, NULL, NULL, 1),
  (4, '2.1.0', 'Work', 'none', NULL, NULL, NULL, 0),
  (5, '2.1.0:Avg', 'Avg', 'none', NULL, NULL, 4, 1),
  (6, '2.1.0:Peak', 'Peak', 'stored', NULL, NULL, 4, 1);
INSERT INTO aliases VALUES ('HITS', 'hits');
INSERT INTO formulas VALUES (5, 'SUM(HITS) * SUM($units)');
INSERT INTO launch_values VALUES (1, 0, 10, NULL), (1, 1, 30, NULL);
INSERT INTO ranges VALUES (0, 1, 50, 900);
INSERT INTO stored_values VALUES (6, 0, 7);
