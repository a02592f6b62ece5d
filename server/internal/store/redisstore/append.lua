-- Stamps, stores and publishes one log entry. Returns its stamp, the one before, and 1 if it was published.
-- Returns nil if it was refused.
-- restart_at is empty to append; otherwise it is the head that the log must have to be restarted.
local log = KEYS[1]
local data, shift, restart_at, channel, own_channel = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3]), ARGV[4], ARGV[5]

local last = redis.call('XREVRANGE', log, '+', '-', 'COUNT', '1')[1]
local head_text = last and string.match(last[1], '^%d+') or '0'
local head = tonumber(head_text)
if restart_at and restart_at ~= head then
  return nil
end
if not restart_at and not last then
  return nil
end

local time = redis.call('TIME')
local stamp = math.max(time[1] * 1000000 + time[2] + shift, head + 1)
local stamp_text = string.format('%.0f', stamp)
local entry = stamp_text .. ' ' .. head_text .. ' ' .. data

if restart_at then
  redis.call('XADD', log, 'MAXLEN', '1', stamp_text .. '-0', 'entry', entry)
else
  redis.call('XADD', log, stamp_text .. '-0', 'entry', entry)
end

-- The writer has the reply, so the entry is published only if another node listens.
local listeners = redis.call('PUBSUB', 'SHARDNUMSUB', channel, own_channel)
if listeners[2] <= listeners[4] then
  return {stamp, head, 0}
end
redis.call('SPUBLISH', channel, entry)
return {stamp, head, 1}
