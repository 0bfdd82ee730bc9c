-- Prints an animation, the error for a wrong one, and the bytes of every event.
local names = require("manual")
print(names.animation.WALK)
print((select(2, pcall(function() return names.animation.WLAK end))))
for _, event in pairs(names.event) do
  print((event:gsub(".", function(byte) return ("%02x"):format(byte:byte()) end)))
end
os.exit(0)
