-- Takes commands, each as one string, and returns those that this user may not run. It runs none of them.
-- Returns nil if this Redis cannot tell.
if not redis.acl_check_cmd then
  return nil
end
local denied = {}
for _, command in ipairs(ARGV) do
  local words = {}
  for word in string.gmatch(command, '%S+') do
    table.insert(words, word)
  end
  -- The check fails for a command that was renamed away.
  local known, allowed = pcall(redis.acl_check_cmd, unpack(words))
  if not (known and allowed) then
    table.insert(denied, command)
  end
end
return denied
