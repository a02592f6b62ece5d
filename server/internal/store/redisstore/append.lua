-- Stamps, stores and publishes one log entry. Returns the entry, or nil if it was refused.
-- restart_at is empty to append; otherwise it is the head that the log must have to be restarted.
local log = KEYS[1]
local data, shift, restart_at, channel = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4]

local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', 1)[1]
local head = last and tonumber(string.match(last[1], '^%d+')) or 0
if restart_at and restart_at ~= head then
  return nil
end
if not restart_at and not last then
  return nil
end

local time = redis.call('TIME')
local stamp = math.max(time[1] * 1000000 + time[2] + shift, head + 1)
local id = string.format('%.0f-0', stamp)
local entry = string.format('%.0f %.0f ', stamp, head) .. data

if restart_at then
  redis.call('XADD', log, 'MAXLEN', 1, id, 'entry', entry)
else
  redis.call('XADD', log, id, 'entry', entry)
end
redis.call('PUBLISH', channel, entry)
return entry
